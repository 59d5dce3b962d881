<?xml version="1.0" encoding="UTF-8"?>
<material version="1" effect="stock:effects/surfaces/surface-gradient.fx">
  <!-- Zoom in and turn on "Naive differences" to see the blocks that it avoids. -->
</material>
