<?xml version="1.0" encoding="UTF-8"?>
<material version="1" effect="stock:effects/surfaces/flow-map.fx">
  <!-- Lava between banks of rock. For a stream, lower the roughness and take away the glow. -->
</material>
