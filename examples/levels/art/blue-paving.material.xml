<?xml version="1.0" encoding="UTF-8"?>
<material version="1" effect="stock:effects/pbr.fx">
  <define name="USE_ORM_MAP" value="0"/>
  <define name="USE_NORMAL_MAP" value="0"/>
  <param name="BaseColour" type="float4" value="0.07 0.2 0.33 1"/>
  <param name="Roughness" type="float" value="0.6"/>
  <param name="Metallic" type="float" value="0"/>
  <param name="Tiling" type="float" value="0.7"/>
  <texture name="ColourMap" file="paving.png"/>
</material>
