<?xml version="1.0" encoding="UTF-8"?>
<material version="1">
  <param name="Level" type="float" value="0.6"/>
</material>
