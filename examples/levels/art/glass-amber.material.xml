<?xml version="1.0" encoding="UTF-8"?>
<material version="1" parent="../../materials/amber-transmission.material.xml">
  <param name="Thickness" type="float" value="0.52"/>
  <param name="DepthTint" type="float3" value="1 0.3 0.015"/>
  <param name="Emission" type="float3" value="0.26 0.05 0"/>
</material>
