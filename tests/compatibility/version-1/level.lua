-- A level, written by Groundwork. Change its source, and not this file.
return {
  format = "groundwork-lua",
  version = 1,
  bounds = {min = {x = 0, y = 0}, max = {x = 640, y = 320}},
  pixels_per_meter = 32,
  properties = {},
  materials = {
    {name = "ground", base = 1, color = "#8a6a4b", texture = "", friction = 0.6, restitution = 0, density = 1, drag = 0, properties = {}},
    {name = "ground friction=0", base = 1, color = "#8a6a4b", texture = "", friction = 0, restitution = 0, density = 1, drag = 0, properties = {}}
  },
  entities = {},
  bodies = {
    {id = "terrain", name = "terrain", type = "static", group = 0, category = 1, mask = 4294967295, position = {x = 0, y = 0}, mass = 0, inertia = 0, center = {x = 0, y = 0}, hash = "83e63ebf904467a1", properties = {}, shapes = {
        {type = "chain", material = 1, points = {0,288,640,288,640,320,0,320,0,288}, has_before = true, has_after = true, before = {x = 0, y = 320}, after = {x = 640, y = 288}}
      }},
    {id = "plate", name = "plate", type = "static", sensor = true, group = 0, category = 1, mask = 4294967295, position = {x = 0, y = 0}, mass = 0, inertia = 0, center = {x = 0, y = 0}, hash = "8b7b8784a7b94df2", properties = {target = "door"}, shapes = {
        {type = "polygon", material = 1, points = {100,280,100,288,40,288,40,280}}
      }},
    {id = "weight", name = "weight", type = "dynamic", group = 0, category = 1, mask = 4294967295, position = {x = 70, y = 200}, mass = 1, inertia = 170.66666666666666, center = {x = 0, y = 0}, hash = "4be53069f7b6347c", properties = {friction = 0}, shapes = {
        {type = "polygon", material = 2, points = {16,-16,16,16,-16,16,-16,-16}}
      }},
    {id = "door", name = "door", type = "kinematic", group = 0, category = 1, mask = 4294967295, position = {x = 16, y = 90}, mass = 0, inertia = 0, center = {x = 0, y = 0}, hash = "f709eed70972eede", properties = {path = "up", speed = 32}, shapes = {
        {type = "chain", material = 1, points = {-6,-30,6,-30,6,30,-6,30,-6,-30}, has_before = true, has_after = true, before = {x = -6, y = 30}, after = {x = 6, y = -30}}
      }},
    {id = "latched", name = "latched", type = "static", sensor = true, group = 0, category = 1, mask = 4294967295, position = {x = 0, y = 0}, mass = 0, inertia = 0, center = {x = 0, y = 0}, hash = "d84d86dfa522aedb", properties = {target = "gate", latch = true}, shapes = {
        {type = "polygon", material = 1, points = {500,100,500,108,440,108,440,100}}
      }},
    {id = "pebble", name = "pebble", type = "dynamic", group = 0, category = 1, mask = 4294967295, position = {x = 470, y = 60}, mass = 1, inertia = 170.66666666666666, center = {x = 0, y = 0}, hash = "a17a2ee244e28b83", properties = {}, shapes = {
        {type = "polygon", material = 1, points = {16,-16,16,16,-16,16,-16,-16}}
      }},
    {id = "gate", name = "gate", type = "kinematic", group = 0, category = 1, mask = 4294967295, position = {x = 606, y = 90}, mass = 0, inertia = 0, center = {x = 0, y = 0}, hash = "471d19ca76db6263", properties = {path = "rise", speed = 32}, shapes = {
        {type = "chain", material = 1, points = {-6,-30,6,-30,6,30,-6,30,-6,-30}, has_before = true, has_after = true, before = {x = -6, y = 30}, after = {x = 6, y = -30}}
      }}
  },
  joints = {},
  paths = {
    {body = 4, points = {16,90,16,-230}, start = 1, speed = 32, wait = 0},
    {body = 7, points = {606,90,606,-230}, start = 1, speed = 32, wait = 0}
  },
  triggers = {
    {sensor = 2, path = 1, motor_speed = 0},
    {sensor = 5, path = 2, motor_speed = 0, latch = true}
  },
  background = "#00000000",
  art_meshes = {
    {order = 0, layer = "", owner = "", parallax = {x = 1, y = 1}, body = "terrain", source = "", points = {0,288,640,288,640,320,0,320}, colors = {"#000000"}, uvs = {}, triangles = {2,4,1,3,4,2}},
    {order = 1, layer = "", owner = "", parallax = {x = 1, y = 1}, body = "plate", source = "", points = {40,280,100,280,100,288,40,288}, colors = {"#000000"}, uvs = {}, triangles = {2,4,1,3,4,2}},
    {order = 2, layer = "", owner = "weight", parallax = {x = 1, y = 1}, body = "weight", source = "", points = {54,184,86,184,86,216,54,216}, colors = {"#000000"}, uvs = {}, triangles = {2,4,1,3,4,2}},
    {order = 3, layer = "", owner = "door", parallax = {x = 1, y = 1}, body = "door", source = "", points = {10,60,22,60,22,120,10,120}, colors = {"#000000"}, uvs = {}, triangles = {2,4,1,3,4,2}},
    {order = 4, layer = "", owner = "", parallax = {x = 1, y = 1}, body = "latched", source = "", points = {440,100,500,100,500,108,440,108}, colors = {"#000000"}, uvs = {}, triangles = {2,4,1,3,4,2}},
    {order = 5, layer = "", owner = "pebble", parallax = {x = 1, y = 1}, body = "pebble", source = "", points = {454,44,486,44,486,76,454,76}, colors = {"#000000"}, uvs = {}, triangles = {2,4,1,3,4,2}},
    {order = 6, layer = "", owner = "gate", parallax = {x = 1, y = 1}, body = "gate", source = "", points = {600,60,612,60,612,120,600,120}, colors = {"#000000"}, uvs = {}, triangles = {2,4,1,3,4,2}}
  },
  images = {},
  tiles = {},
  tile_layers = {},
  text_runs = {},
  pictures = {}
}
