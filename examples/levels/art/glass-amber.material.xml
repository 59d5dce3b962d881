<?xml version="1.0" encoding="UTF-8"?>
<material version="1" effect="stock:effects/surfaces/glass.fx">
  <param name="Thickness" type="float" value="0.52"/>
  <param name="Tint" type="float3" value="1 0.62 0.14"/>
</material>
