<?xml version="1.0" encoding="UTF-8"?>
<material version="1" effect="../../effects/glossy.fx">
  <param name="Colour" type="float3" value="0.07 0.07 0.08"/>
  <param name="Roughness" type="float" value="0.27"/>
</material>
