<?xml version="1.0" encoding="UTF-8"?>
<level version="1">
  <lighting occlusion="1.5" occlusion-reach="2" environment="stock:environments/sunset.env" environment-rotation="90" environment-strength="0.5"/>
  <light position="0 2 0" shadows="true"/>
</level>
