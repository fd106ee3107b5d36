// How a client reads a mannequin's profile, and finds its skin.
const MAX_NAME = 16;
const MAX_PROPERTIES = 16;
const TEXTURE_URL = /^https?:\/\/textures\.minecraft\.net\//;

/** `{ url }`, or the `{ name }` or `{ uuid }` that the client looks up. Undefined for a skin of the game's own. */
export function skinOf({ type, name, uuid, properties }) {
  if (type === 'partial' && properties.length === 0 && Boolean(name) !== Boolean(uuid))
    return name ? { name } : { uuid };
  const textures = properties.find((property) => property.name === 'textures');
  try {
    const { url } = JSON.parse(Buffer.from(textures.value, 'base64')).textures.SKIN;
    return TEXTURE_URL.test(url) ? { url } : undefined;
  } catch {
    return undefined;
  }
}

/** The rule that a profile breaks, and how. */
export function profileProblem(profile) {
  const { name, uuid, properties } = profile;
  if (name?.length > MAX_NAME) return ['profile', `the name ${name}`];
  if (properties.length > MAX_PROPERTIES) return ['profile', `${properties.length} properties`];
  const wantsSkin = name || uuid || properties.length > 0;
  return wantsSkin && !skinOf(profile) ? ['skin-unseen', JSON.stringify(profile)] : undefined;
}
