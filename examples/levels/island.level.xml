<?xml version="1.0" encoding="UTF-8"?>
<!-- Six square miles of land from a seed. It is placed so that a cove on its west coast lies at the origin. -->
<level version="1" view="-150 70 -170 150 40 250">
  <sky name="Sky" time="15.5" north="198" clouds="0.4"/>
  <ocean name="Ocean" wind-speed="6" wind-heading="80"/>
  <terrain name="Island" position="1300 0 1520" shape="island" seed="7" size="5600" resolution="4097" lowest="-60" highest="700" feature-size="1400">
    <terrain-layer name="Grass" ground="grass"/>
    <terrain-layer name="Dry Grass" ground="dry-grass" rule="true" cover="0.25"/>
    <terrain-layer name="Dirt" ground="dirt" rule="true" slope-from="31"/>
    <terrain-layer name="Sand" ground="sand" rule="true" height-to="2.4" height-blend="1"/>
    <terrain-layer name="Rock" ground="rock" repeat="9" rule="true" slope-from="35"/>
  </terrain>
  <player-start name="Start" position="12 0.48 0" rotation="0 60 0"/>
</level>
