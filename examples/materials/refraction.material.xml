<?xml version="1.0" encoding="UTF-8"?>
<material version="1" effect="stock:effects/surfaces/glass.fx">
  <!-- A solid ball is a lens, so the room is upside down in it. Try Roughness, and Body with the cube. -->
  <param name="Tint" type="float3" value="0.85 0.97 0.95"/>
  <param name="Dispersion" type="float" value="0.4"/>
</material>
