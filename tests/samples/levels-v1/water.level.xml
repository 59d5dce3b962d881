<?xml version="1.0" encoding="UTF-8"?>
<level version="1">
  <water name="Pond" position="0 -0.5 0" size="6 1 4" material="stock:effects/surfaces/water.fx" speed="1.2" fade="2" rain="4" enabled="true"/>
</level>
