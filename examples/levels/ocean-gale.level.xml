<?xml version="1.0" encoding="UTF-8"?>
<!-- A gale late in the day. Lower the ocean's wind speed, or turn its heading, and watch the sea follow. -->
<level version="1" view="200 6 0 0 2 0">
  <sky name="Sky" time="16.6" clouds="0.62" haziness="1.6"/>
  <ocean name="Sea" wind-speed="32" wind-heading="65" fetch="70" choppiness="1" deep-colour="0.004 0.04 0.065" clarity="16"/>
  <terrain name="Skerry" position="-130 0 -140" shape="island" seed="9" size="200" resolution="257" lowest="-30" highest="70" feature-size="70" roughness="0.8">
    <terrain-layer name="Rock" ground="rock" repeat="7"/>
  </terrain>
</level>
