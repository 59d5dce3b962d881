<?xml version="1.0" encoding="UTF-8"?>
<level version="1">
  <terrain name="Field" shape="flat" size="64" resolution="65">
    <terrain-layer name="Grass" ground="grass"/>
    <terrain-layer name="Paving" ground="plain" texture="stock:textures/cobbles-colour.png" normal-map="stock:textures/cobbles-normal.png" displacement="stock:textures/cobbles-height.png" tint="0.9 0.8 0.7" repeat="2" roughness="0.7" bumpiness="1.5" variation="0.1" shuffle="false" paint="734"/>
    <terrain-layer name="Scree" ground="gravel" rule="true" slope-from="20" slope-to="40" slope-blend="5" height-from="10" height-to="90" height-blend="8" raggedness="0.25" cover="0.75"/>
  </terrain>
</level>
