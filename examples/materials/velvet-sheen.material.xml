<?xml version="1.0" encoding="UTF-8"?>
<material version="1" effect="stock:effects/pbr.fx">
  <!-- A dark base, under a nap that lights up where it turns away. -->
  <define name="USE_COLOUR_MAP" value="0"/>
  <define name="USE_SHEEN" value="1"/>
  <param name="BaseColour" type="float4" value="0.075 0 0.004 1"/>
  <param name="Roughness" type="float" value="1.1"/>
  <param name="Metallic" type="float" value="0"/>
  <param name="SheenColour" type="float3" value="0.8 0.035 0.08"/>
  <param name="SheenRoughness" type="float" value="0.4"/>
  <param name="Bumpiness" type="float" value="0.8"/>
  <param name="Tiling" type="float" value="1.5"/>
  <texture name="ColourMap" file=""/>
  <texture name="OrmMap" file="stock:textures/tufted-orm.png"/>
  <texture name="NormalMap" file="stock:textures/tufted-normal.png"/>
</material>
