<?xml version="1.0" encoding="UTF-8"?>
<material version="1" parent="../../materials/normal-map.material.xml">
  <texture name="NormalMap" file="stock:textures/cobbles-normal.png"/>
</material>
