<?xml version="1.0" encoding="UTF-8"?>
<material version="1" effect="../../effects/glossy.fx">
  <param name="Colour" type="float3" value="0.75 0.75 0.78"/>
  <param name="Roughness" type="float" value="0.22"/>
  <param name="Metallic" type="float" value="0.35"/>
</material>
