<?xml version="1.0" encoding="UTF-8"?>
<material version="1" effect="stock:effects/surfaces/scrolling.fx">
  <!-- Light on the floor of a pool. Play it to see the two layers slide. -->
</material>
