<?xml version="1.0" encoding="UTF-8"?>
<material version="1" effect="stock:effects/pbr.fx">
  <define name="USE_COLOUR_MAP" value="0"/>
  <define name="USE_ORM_MAP" value="0"/>
  <define name="USE_NORMAL_MAP" value="0"/>
  <param name="BaseColour" type="float4" value="0.012 0.022 0.03 1"/>
  <param name="Roughness" type="float" value="0.9"/>
  <param name="Metallic" type="float" value="0"/>
</material>
