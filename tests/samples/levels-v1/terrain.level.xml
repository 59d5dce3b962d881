<level version="1">
  <terrain name="Slope" file="terrain-heights.png" size="96" lowest="0" highest="40" grid="385 129">
    <terrain-layer name="Grass" ground="grass"/>
    <terrain-layer name="Rock" ground="rock" paint="7"/>
    <terrain-layer name="Snow" ground="snow" paint="900"/>
    <tile at="1 0" content="8fed55b05219390bb54be0460c8ab297"/>
  </terrain>
</level>
