<?xml version="1.0" encoding="UTF-8"?>
<material version="1" effect="stock:effects/pbr.fx">
  <!-- Two highlights: a broad red one from the paint, and a sharp white one from the clear coat. -->
  <define name="USE_COLOUR_MAP" value="0"/>
  <define name="USE_ORM_MAP" value="0"/>
  <define name="USE_NORMAL_MAP" value="0"/>
  <define name="USE_CLEAR_COAT" value="1"/>
  <param name="BaseColour" type="float4" value="0.5 0.008 0.02 1"/>
  <param name="Roughness" type="float" value="0.45"/>
  <param name="Metallic" type="float" value="0.8"/>
  <param name="CoatRoughness" type="float" value="0.04"/>
  <texture name="ColourMap" file=""/>
  <texture name="OrmMap" file=""/>
  <texture name="NormalMap" file=""/>
</material>
