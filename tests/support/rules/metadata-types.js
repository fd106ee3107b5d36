// minecraft-data names each entity's metadata by index, but does not say which type each one has.
import { words } from '../protocol/game-data.js';

const KEYS_BY_TYPE = {
  byte: `shared_flags living_entity_flags mob_flags client_flags flags pierce_level billboard_render_constraints
    text_opacity style_flags item_display player_mode_customisation spell_casting main_gene hidden_gene wool peek
    color pumpkin loyalty`,
  int: `air_supply ticks_frozen hurt hurtdir bubble_time arrow_count stinger_count effect_color variant
    transformation_interpolation_start_delta_ticks transformation_interpolation_duration
    pos_rot_interpolation_duration brightness_override glow_color_override collar_color display_offset swell_dir
    moistness_level special_type attack_target phase value type rotation dark_ticks_remaining type_variant
    strength size unhappy_counter sneeze_counter eat_counter boost_time puff_state line_width background_color
    drop_seed_at_tick fuse client_anger_level target_a target_b target_c inv score hooked_entity`,
  long: 'anger_end_time last_pose_change_tick',
  float: 'damage health radius view_range shadow_radius shadow_strength width height player_absorption',
  boolean: `custom_name_visible silent no_gravity paddle_left paddle_right effect_ambience dancing can_duplicate
    waiting baby age_locked in_ground playing_dead from_bucket sheared dash is_lying relax_state_one can_move
    is_active is_tearing_down is_powered is_ignited got_fish chest drowned_conversion moving creepy stared_at
    show_bottom is_celebrating shot_at_angle fuel is_charging is_leash_holder stays_still is_screaming_goat
    has_left_horn has_right_horn immune_to_zombification response immovable trusting is_charging_crossbow
    is_dancing standing stray_conversion suffocating foil has_egg laying_egg villager_finalized using_item
    dangerous interested converting biting`,
  string: 'command_name',
  component: 'text last_output',
  optional_component: 'custom_name description',
  item_stack: 'item item_stack fireworks_item',
  rotations: 'head_pose body_pose left_arm_pose right_arm_pose left_leg_pose right_leg_pose',
  block_pos: 'start_pos',
  optional_block_pos: 'sleeping_pos home_pos beam_target',
  direction: 'direction attach_face',
  optional_uuid: 'owneruuid trusted_0 trusted_1',
  block_state: 'block_state',
  optional_block_state: 'carry_state custom_display_block',
  optional_unsigned_int: 'attached_to_target tongue_target shoulder_parrot_left shoulder_parrot_right',
  particle: 'particle',
  particles: 'effect_particles',
  villager_data: 'villager_data',
  pose: 'pose',
  painting_variant: 'painting_variant',
  sniffer_state: 'state',
  armadillo_state: 'armadillo_state',
  copper_golem_state: 'copper_golem_state',
  weathering_copper_golem_state: 'weather_state',
  vector3: 'translation scale',
  quaternion: 'left_rotation right_rotation',
  resolvable_profile: 'profile',
  humanoid_arm: 'player_main_hand',
};

const TYPE_BY_KEY = new Map(
  Object.entries(KEYS_BY_TYPE).flatMap(([type, keys]) => words(keys).map((key) => [key, type])),
);
const HAS_VARIANT_REGISTRY = new Set(words('cat chicken cow frog pig wolf zombie_nautilus'));

export function metadataType(entity, key) {
  if (HAS_VARIANT_REGISTRY.has(entity) && /^(sound_)?variant$/.test(key)) return `${entity}_${key}`;
  return TYPE_BY_KEY.get(key);
}
