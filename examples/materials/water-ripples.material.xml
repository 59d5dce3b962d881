<?xml version="1.0" encoding="UTF-8"?>
<material version="1" effect="stock:effects/surfaces/water.fx">
  <!-- Click the water to start a ripple. -->
  <param name="Tint" type="float3" value="0.08 0.45 0.65"/>
  <param name="Breeze" type="float" value="0.25"/>
</material>
