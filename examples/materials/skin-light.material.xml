<?xml version="1.0" encoding="UTF-8"?>
<material version="1" parent="skin.material.xml">
  <param name="Tone" type="float3" value="0.58 0.33 0.21"/>
</material>
