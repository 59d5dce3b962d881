<?xml version="1.0" encoding="UTF-8"?>
<material version="1" effect="stock:effects/pbr.fx">
  <!-- A plain metal needs no maps: only a colour and a roughness. -->
  <define name="USE_COLOUR_MAP" value="0"/>
  <define name="USE_ORM_MAP" value="0"/>
  <define name="USE_NORMAL_MAP" value="0"/>
  <param name="BaseColour" type="float4" value="1 0.66 0.2 1"/>
  <param name="Roughness" type="float" value="0.12"/>
  <texture name="ColourMap" file=""/>
  <texture name="OrmMap" file=""/>
  <texture name="NormalMap" file=""/>
</material>
