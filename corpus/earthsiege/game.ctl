// The whole game, with the original's room for projectiles. To size that pool yourself, use `earthsiege_actors`.
use earthsiege_actors;

pool Projectiles 160;
controller Bullet in Projectiles;
controller Rocket in Projectiles;
controller BeamPicture in Projectiles;
