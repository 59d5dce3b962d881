<?xml version="1.0" encoding="UTF-8"?>
<material version="1" effect="stock:effects/surfaces/wood.fx">
  <!-- Oak. For pine, use paler colours and no pores. -->
</material>
