<?xml version="1.0" encoding="UTF-8"?>
<material version="1" effect="stock:effects/particles/heat-haze.fx">
  <param name="Strength" type="float" value="0.045"/>
  <param name="Size" type="float" value="0.45"/>
</material>
