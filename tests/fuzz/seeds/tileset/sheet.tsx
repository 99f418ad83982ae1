<tileset tilewidth="4" tileheight="4" margin="0" spacing="0" columns="2"><image source="a.png" trans="ff00ff"/>
<tile id="1" class="rock"><properties><property name="name" value="stone"/><property name="hard" type="float" value="1.5"/>
<property name="drop" type="class"><properties><property name="many" type="bool" value="true"/></properties></property></properties>
<animation><frame tileid="1" duration="100"/><frame tileid="3" duration="50"/></animation></tile></tileset>
