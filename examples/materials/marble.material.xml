<?xml version="1.0" encoding="UTF-8"?>
<material version="1" effect="stock:effects/surfaces/marble.fx">
  <!-- Deep green stone with pale veins. Reset the colours for the effect's own white marble. -->
  <param name="StoneColour" type="float3" value="0.003 0.018 0.012"/>
  <param name="CloudColour" type="float3" value="0.03 0.16 0.1"/>
  <param name="VeinColour" type="float3" value="0.6 0.62 0.5"/>
</material>
