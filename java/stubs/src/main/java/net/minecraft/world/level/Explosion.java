package net.minecraft.world.level;

public interface Explosion {
    enum BlockInteraction {
        DESTROY,
        TRIGGER_BLOCK;

        public boolean shouldAffectBlocklikeEntities() {
            return this == DESTROY;
        }
    }
}
