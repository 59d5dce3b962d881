<?xml version="1.0" encoding="UTF-8"?>
<material version="1" effect="stock:effects/pbr.fx">
  <!-- Light that goes further through it comes out redder. A faint glow stands for what scatters inside.
       Raise Roughness to frost it. -->
  <define name="USE_COLOUR_MAP" value="0"/>
  <define name="USE_ORM_MAP" value="0"/>
  <define name="USE_NORMAL_MAP" value="0"/>
  <define name="USE_TRANSMISSION" value="1"/>
  <define name="USE_EMISSION" value="1"/>
  <param name="Roughness" type="float" value="0.07"/>
  <param name="Metallic" type="float" value="0"/>
  <param name="DepthTint" type="float3" value="1 0.42 0.02"/>
  <param name="BaseColour" type="float4" value="1 0.88 0.45 1"/>
  <param name="Emission" type="float3" value="0.15 0.026 0"/>
  <texture name="ColourMap" file=""/>
  <texture name="OrmMap" file=""/>
  <texture name="NormalMap" file=""/>
</material>
