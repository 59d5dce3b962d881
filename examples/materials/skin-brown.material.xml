<?xml version="1.0" encoding="UTF-8"?>
<material version="1" parent="skin.material.xml">
  <param name="Tone" type="float3" value="0.19 0.08 0.04"/>
</material>
