<?xml version="1.0" encoding="UTF-8"?>
<material version="1" effect="stock:effects/pbr.fx">
  <!-- Dented metal, under a varnish that stays smooth. -->
  <define name="USE_COLOUR_MAP" value="0"/>
  <define name="USE_CLEAR_COAT" value="1"/>
  <param name="BaseColour" type="float4" value="0.01 0.26 0.3 1"/>
  <param name="Roughness" type="float" value="1.5"/>
  <param name="Tiling" type="float" value="1.5"/>
  <param name="CoatRoughness" type="float" value="0.03"/>
  <texture name="ColourMap" file=""/>
  <texture name="OrmMap" file="stock:textures/hammered-orm.png"/>
  <texture name="NormalMap" file="stock:textures/hammered-normal.png"/>
</material>
