<level version="1"/>
