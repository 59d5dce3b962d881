<?xml version="1.0" encoding="UTF-8"?>
<material version="1" effect="stock:effects/surfaces/dissolve.fx">
  <!-- It burns away and comes back. A game would leave it following Amount, and set that. -->
  <define name="FOLLOWS" value="1"/>
</material>
