package dev.corbel.command;

import dev.corbel.host.HostPlayer;
import dev.corbel.protocol.Events;
import dev.corbel.protocol.Pos;
import dev.corbel.protocol.ServerAction;
import dev.corbel.protocol.StructureAction;
import dev.corbel.text.Phrases;
import dev.corbel.text.Tone;
import dev.corbel.world.Geometry;
import dev.corbel.world.Level;
import java.nio.ByteBuffer;
import java.util.function.ObjIntConsumer;

/** Reinforces or repairs a block. A player in survival mode must be near it, and pays if anything changes. */
record MendCommand(boolean isRepair) implements Command {
    private static final int REACH_BLOCKS = 8;

    @Override
    public Syntax syntax() {
        return Syntax.forEveryone(isRepair ? "repair" : "reinforce", Parameters.TARGET);
    }

    @Override
    public void run(Call call) throws Refusal {
        Level level = call.level();
        Pos pos = call.target();
        HostPlayer player = call.sender().player();
        if (!level.isLoaded(pos)) {
            throw new Refusal("refused.unloaded", pos);
        }
        if (player != null && (!level.contains(pos) || !level.world().mayChange(pos, player))) {
            throw new Refusal("mend.protected", pos);
        }
        if (player == null || player.isCreative()) {
            mend(call, level, pos, () -> {});
            return;
        }
        if (!Geometry.isWithin(player.position(), Geometry.centre(pos), REACH_BLOCKS)) {
            throw new Refusal("mend.far", REACH_BLOCKS);
        }
        call.ask((out, request) -> Events.Server.askPrices(out, 0, request), ServerAction.Priced.class, prices -> {
            String item = isRepair ? prices.repairItem() : prices.reinforceItem();
            int count = isRepair ? prices.repairCount() : prices.reinforceCount();
            // Paid first, or the items could be put away while the engine answers.
            if (count == 0) {
                mend(call, level, pos, () -> {});
            } else if (player.pay(item, count)) {
                mend(call, level, pos, () -> player.repay(item, count));
            } else {
                call.say(Tone.BAD, "mend.price", count, Phrases.block(item));
            }
        });
    }

    private void mend(Call call, Level level, Pos pos, Runnable refund) {
        ObjIntConsumer<ByteBuffer> question = isRepair
                ? (out, request) -> Events.Structure.repair(out, level.number(), request, pos.x(), pos.y(), pos.z())
                : (out, request) -> Events.Structure.reinforce(out, level.number(), request, pos.x(), pos.y(), pos.z());
        call.ask(
                question,
                StructureAction.Mended.class,
                mended -> {
                    if (!mended.isChanged()) {
                        refund.run();
                        call.say(
                                Tone.PLAIN,
                                isRepair ? "mend.sound" : mended.isBuilt() ? "mend.full" : "mend.natural",
                                pos);
                    } else if (isRepair) {
                        call.say(Tone.GOOD, "mend.repaired", pos);
                    } else {
                        call.say(
                                Tone.GOOD,
                                "mend.reinforced",
                                pos,
                                mended.marks().reinforcement());
                    }
                },
                refund);
    }
}
