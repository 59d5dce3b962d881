<level version="1" view="0 260 1 0 30 0">
  <terrain name="Slope" file="slope.png" size="320" lowest="0" highest="65.535" grid="321 301">
    <terrain-layer name="Moss" ground="plain" tint="0.05 0.5 0.05" variation="0"/>
    <terrain-layer name="Clay" ground="plain" tint="0.5 0.05 0.05" variation="0" paint="7"/>
    <tile at="1 0" content="a178e27fd23bd53a8cff0c3a01ca62f3"/>
  </terrain>
  <ocean name="Sea" level="15" wind-speed="3"/>
  <sky name="Sky" time="12"/>
</level>
