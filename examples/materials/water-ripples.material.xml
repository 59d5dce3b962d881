<?xml version="1.0" encoding="UTF-8"?>
<material version="1" effect="stock:effects/surfaces/water.fx">
  <!-- Click the water to start a ripple. -->
  <param name="Breeze" type="float" value="0.25"/>
</material>
