<?xml version="1.0" encoding="UTF-8"?>
<material version="1" effect="stock:effects/surfaces/clouds.fx">
  <!-- Play it to see them drift. For a sky, put it on a wide ceiling and raise the size. -->
</material>
