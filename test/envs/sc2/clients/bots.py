"""Bots for the `burnysc2` package, which know nothing of pylon-gym."""

from sc2.bot_ai import BotAI
from sc2.ids.ability_id import AbilityId
from sc2.ids.unit_typeid import UnitTypeId

WAVE_SIZE = 30


class WallAndMarines(BotAI):
    """Walls its ramp with two Depots and a Barracks, and then attacks with waves of Marines."""

    def __init__(self):
        self.was_walled_in = False
        self.attackers = set()

    async def on_start(self):
        self.client.game_step = 16

    async def on_step(self, iteration):
        if not self.townhalls:
            return
        await self.distribute_workers()
        await self.build_up()
        if self.townhalls.idle and self.supply_workers < 19 and self.can_afford(UnitTypeId.SCV):
            self.train(UnitTypeId.SCV)
        self.train(UnitTypeId.MARINE, amount=4)

        if not self.was_walled_in and len(self.structures.ready.closer_than(5, self.main_base_ramp.top_center)) == 3:
            outside = self.main_base_ramp.bottom_center
            self.was_walled_in = await self.client.query_pathing(self.workers.gathering.first.position, outside) is None
        marines = self.units(UnitTypeId.MARINE)
        if len(marines.tags - self.attackers) >= WAVE_SIZE:
            self.attackers = marines.tags
        if self.attackers:
            for depot in self.structures(UnitTypeId.SUPPLYDEPOT).ready:
                depot(AbilityId.MORPH_SUPPLYDEPOT_LOWER)
            for marine in marines.tags_in(self.attackers).idle:
                marine.attack(self.next_target(marine, iteration))

    async def build_up(self):
        ramp = self.main_base_ramp
        behind = self.start_location.towards(ramp.top_center, 8)
        if self.supply_left < 5 and self.can_afford(UnitTypeId.SUPPLYDEPOT):
            if not self.already_pending(UnitTypeId.SUPPLYDEPOT):
                await self.place(UnitTypeId.SUPPLYDEPOT, sorted(ramp.corner_depots), behind)
        elif self.tech_requirement_progress(UnitTypeId.BARRACKS) == 1 and self.can_afford(UnitTypeId.BARRACKS):
            count = len(self.structures(UnitTypeId.BARRACKS).ready) + self.already_pending(UnitTypeId.BARRACKS)
            if count < 4 and not self.worker_en_route_to_build(UnitTypeId.BARRACKS):
                await self.place(UnitTypeId.BARRACKS, [ramp.barracks_in_middle], behind)

    async def place(self, building, wall, elsewhere):
        for spot in wall:
            if self.structures.closest_distance_to(spot) > 1:
                self.workers.gathering.first.build(building, spot)
                return
        await self.build(building, near=elsewhere, placement_step=4)

    def next_target(self, marine, iteration):
        if self.enemy_structures:
            return self.enemy_structures.closest_to(marine).position
        if not self.is_visible(self.enemy_start_locations[0]):
            return self.enemy_start_locations[0]
        return self.expansion_locations_list[(marine.tag + iteration) % len(self.expansion_locations_list)]


class WorkerRush(BotAI):
    """Attacks with every worker."""

    async def on_start(self):
        self.client.game_step = 16

    async def on_step(self, iteration):
        for worker in self.workers if iteration == 0 else self.workers.idle:
            worker.attack(
                self.enemy_structures.first.position if self.enemy_structures else self.enemy_start_locations[0]
            )


class Pacifist(BotAI):
    """Keeps its workers out of the way."""

    async def on_start(self):
        self.client.game_step = 16

    async def on_step(self, iteration):
        if iteration == 0:
            for worker in self.workers:
                worker.move(self.game_info.playable_area.center.towards(self.start_location, 1).offset((18, 18)))
                worker.hold_position(queue=True)
