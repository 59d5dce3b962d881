<?xml version="1.0" encoding="UTF-8"?>
<material version="1" effect="stock:effects/surfaces/glass.fx">
  <param name="Body" type="int" value="1"/>
  <param name="Thickness" type="float" value="0.8"/>
  <param name="Bumpiness" type="float" value="1.6"/>
  <param name="Tiling" type="float" value="0.35"/>
  <param name="Tint" type="float3" value="0.55 0.85 0.98"/>
  <texture name="NormalMap" file="stock:textures/hammered-normal.png"/>
</material>
