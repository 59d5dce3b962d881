<?xml version="1.0" encoding="UTF-8"?>
<material version="1" effect="stock:effects/pbr.fx">
  <define name="USE_COLOUR_MAP" value="0"/>
  <define name="USE_ORM_MAP" value="0"/>
  <define name="USE_NORMAL_MAP" value="0"/>
  <param name="BaseColour" type="float4" value="0.82 0.8 0.76 1"/>
  <param name="Roughness" type="float" value="0.9"/>
  <param name="Metallic" type="float" value="0"/>
  <texture name="ColourMap" file=""/>
  <texture name="OrmMap" file=""/>
  <texture name="NormalMap" file=""/>
</material>
