<level version="1">
  <light name="Bulb" position="0 2 0" kind="spot" rotation="90 0 0" colour="1 0.8 0.5" range="6" angle="80"/>
</level>
