import { Vec3 } from 'vec3';

export const HUB_SPAWN = new Vec3(0.5, 17, 0.5);

/** Resolves to the floating text that starts with `title`, as the entity that shows it. */
export function findLabel(client, title) {
  const find = ({ entities }) =>
    entities.ofType('text_display').find(({ metadata }) => metadata.text?.startsWith(title));
  return client.until(find, `a label ${title}`);
}

/** Walks into the gate with this title. Ends there, or earlier if the gate takes the player away. */
export async function walkIntoGate(client, title) {
  const { position } = await findLabel(client, title);
  await client.walkTo(position, { sprint: true });
}
