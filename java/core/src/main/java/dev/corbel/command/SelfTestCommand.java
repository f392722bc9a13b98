package dev.corbel.command;

import dev.corbel.protocol.Pos;
import dev.corbel.protocol.Vec3;
import dev.corbel.selftest.SelfTest;
import dev.corbel.session.Session;
import dev.corbel.world.Geometry;
import dev.corbel.world.Level;
import java.util.Optional;

/** Proves the install on a small scene in empty air. */
final class SelfTestCommand implements Command {
    @Override
    public Syntax syntax() {
        return Syntax.forOperators("selftest", Parameters.TARGET);
    }

    @Override
    public void run(Call call) throws Refusal {
        Session session = call.session();
        Level level = call.level();
        SelfTest test = call.selfTest();
        if (test.isRunning()) {
            throw new Refusal("selftest.busy");
        }
        Optional<Pos> given = call.find(Parameters.TARGET);
        Pos near = given.orElseGet(() -> Geometry.cell(whereToLook(call, level)));
        if (!level.isLoaded(near)) {
            throw new Refusal("selftest.unloaded", near);
        }
        if (!test.start(session, level, near, given.isPresent(), call::say)) {
            throw new Refusal("selftest.occupied", near);
        }
    }

    /** The console is nowhere, and chunks are loaded where players are. */
    private static Vec3 whereToLook(Call call, Level level) {
        Vec3 own = call.sender().position();
        if (own != null) {
            return own;
        }
        return level.world().players().stream()
                .map(player -> player.position())
                .findFirst()
                .orElse(new Vec3(0, 64, 0));
    }
}
