<?xml version="1.0" encoding="UTF-8"?>
<texture version="1" source="stock:textures/bricks-normal.png" invert-green="true" blue="white" alpha-file="stock:textures/bricks-orm.png" alpha="green"/>
