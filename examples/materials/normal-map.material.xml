<?xml version="1.0" encoding="UTF-8"?>
<material version="1" effect="stock:effects/surfaces/normal-map.fx">
  <!-- Compare it with relief and surface-gradient, which have the same height map and depth.
       Its normals come from that map until you choose a normal map, such as the stock cobbles-normal.png. -->
</material>
