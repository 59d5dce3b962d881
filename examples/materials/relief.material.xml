<?xml version="1.0" encoding="UTF-8"?>
<material version="1" effect="stock:effects/surfaces/relief.fx">
  <!-- Compare it with normal-map and surface-gradient, which have the same height map and depth. -->
</material>
