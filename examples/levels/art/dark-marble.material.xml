<?xml version="1.0" encoding="UTF-8"?>
<material version="1" effect="stock:effects/surfaces/marble.fx">
  <param name="StoneColour" type="float3" value="0.008 0.012 0.02"/>
  <param name="CloudColour" type="float3" value="0.025 0.034 0.05"/>
  <param name="VeinColour" type="float3" value="0.08 0.09 0.11"/>
  <param name="Size" type="float" value="1.4"/>
  <param name="VeinWidth" type="float" value="0.02"/>
  <param name="Roughness" type="float" value="0.95"/>
</material>
