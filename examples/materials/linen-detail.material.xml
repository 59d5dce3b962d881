<?xml version="1.0" encoding="UTF-8"?>
<material version="1" effect="stock:effects/pbr.fx">
  <!-- The large maps give the cushions, and small ones, repeated, give the threads. Move close. -->
  <define name="USE_COLOUR_MAP" value="0"/>
  <define name="USE_DETAIL" value="1"/>
  <define name="USE_SHEEN" value="1"/>
  <param name="BaseColour" type="float4" value="0.1 0.2 0.32 1"/>
  <param name="Metallic" type="float" value="0"/>
  <param name="DetailTiling" type="float" value="8"/>
  <param name="Tiling" type="float" value="1.5"/>
  <param name="Bumpiness" type="float" value="1.5"/>
  <param name="DetailBumpiness" type="float" value="0.6"/>
  <param name="SheenColour" type="float3" value="0.2 0.26 0.32"/>
  <texture name="ColourMap" file=""/>
  <texture name="OrmMap" file="stock:textures/tufted-orm.png"/>
  <texture name="NormalMap" file="stock:textures/tufted-normal.png"/>
</material>
