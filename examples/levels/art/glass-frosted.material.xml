<?xml version="1.0" encoding="UTF-8"?>
<material version="1" effect="stock:effects/surfaces/glass.fx">
  <param name="Body" type="int" value="1"/>
  <param name="Thickness" type="float" value="0.06"/>
  <param name="Tint" type="float3" value="0.85 0.96 0.94"/>
  <param name="Roughness" type="float" value="0.2"/>
  <param name="Dispersion" type="float" value="0"/>
</material>
