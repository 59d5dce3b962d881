<?xml version="1.0" encoding="UTF-8"?>
<material version="1" effect="stock:effects/surfaces/skin.fx">
  <!-- Skin is tuned here, once. Each skin-*.material.xml is an instance that gives only its tone. -->
  <param name="Tone" type="float3" value="0.52 0.27 0.18"/>
  <param name="Roughness" type="float" value="0.52"/>
  <param name="Oil" type="float" value="0.15"/>
  <param name="Scattering" type="float" value="3"/>
  <param name="Softness" type="float" value="0.25"/>
  <param name="Translucency" type="float" value="1.6"/>
  <param name="Pores" type="float" value="0.35"/>
</material>
