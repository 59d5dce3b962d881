<?xml version="1.0" encoding="UTF-8"?>
<material version="1" effect="bulb.fx">
  <param name="Light" type="float3" value="5 20 3"/>
</material>
