<?xml version="1.0" encoding="UTF-8"?>
<material version="1" effect="stock:effects/pbr.fx">
  <!-- The emission is brighter than white, so the hottest cracks burn out to yellow. -->
  <define name="USE_EMISSION" value="1"/>
  <param name="Emission" type="float3" value="2.5 2.5 2.5"/>
  <texture name="ColourMap" file="stock:textures/lava-colour.png"/>
  <texture name="OrmMap" file="stock:textures/lava-orm.png"/>
  <texture name="NormalMap" file="stock:textures/lava-normal.png"/>
  <texture name="EmissiveMap" file="stock:textures/lava-emissive.png"/>
</material>
