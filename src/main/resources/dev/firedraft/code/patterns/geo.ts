export interface Point {
  latitude: number;
  longitude: number;
}

const DIGITS = '0123456789bcdefghjkmnpqrstuvwxyz';
const POLE_TO_POLE_KM = 20_003.93;
const KM_A_DEGREE_NORTH = 110.574;
const EQUATORIAL_RADIUS_KM = 6_378.137;
const MEAN_RADIUS_KM = 6_371;
const ECCENTRICITY_SQUARED = 0.00669447819799;

const radians = (degrees: number) => (degrees * Math.PI) / 180;

/** The geohash to store for a place. Ten characters find it to about a metre. */
export function geohashOf(point: Point, characters = 10): string {
  const across = { wanted: point.longitude, middle: 0, step: 90 };
  const up = { wanted: point.latitude, middle: 0, step: 45 };
  let hash = '';
  for (let bit = 0, digit = 0; bit < characters * 5; bit++) {
    const axis = bit % 2 === 0 ? across : up;
    const above = axis.wanted > axis.middle;
    axis.middle += above ? axis.step : -axis.step;
    axis.step /= 2;
    digit = (2 * digit + Number(above)) % 32;
    if (bit % 5 === 4) hash += DIGITS.charAt(digit);
  }
  return hash;
}

/** Up to nine ranges of geohashes, each a cell at least as large as the radius, that cover a circle. */
export function geohashRanges(center: Point, km: number): [string, string][] {
  const latitudeOf = (radii: number) =>
    Math.max(-90, Math.min(90, center.latitude + (radii * km) / KM_A_DEGREE_NORTH));
  const narrowest = Math.min(kmADegreeEast(latitudeOf(1)), kmADegreeEast(latitudeOf(-1)));
  const east = Math.min(360, km / narrowest);
  const halvings = (ratio: number) => Math.floor(Math.log2(ratio));
  const fine = Math.min(2 * halvings(POLE_TO_POLE_KM / km), 2 * Math.max(1, halvings(360 / east)) - 1);
  const bits = Math.max(1, Math.min(fine, 110));
  const characters = Math.ceil(bits / 5);
  const digits = 2 ** (characters * 5 - bits);
  const ranges = new Map<string, string>();
  for (const north of [-1, 0, 1]) {
    for (const side of [-1, 0, 1]) {
      const turned = center.longitude + side * east;
      const longitude = turned - 360 * Math.round(turned / 360);
      const hash = geohashOf({ latitude: latitudeOf(north), longitude }, characters);
      const first = Math.floor(DIGITS.indexOf(hash.slice(-1)) / digits) * digits;
      const stem = hash.slice(0, -1);
      ranges.set(stem + DIGITS.charAt(first), stem + `${DIGITS}~`.charAt(first + digits));
    }
  }
  return [...ranges];
}

/** The ranges also hold places outside the circle, which this tells apart. */
export function isNear(geohash: unknown, center: Point, km: number): boolean {
  if (typeof geohash !== 'string') return false;
  const { latitude, longitude } = centerOf(geohash);
  const haversine =
    Math.sin(radians(latitude - center.latitude) / 2) ** 2 +
    Math.cos(radians(center.latitude)) *
      Math.cos(radians(latitude)) *
      Math.sin(radians(longitude - center.longitude) / 2) ** 2;
  return 2 * MEAN_RADIUS_KM * Math.asin(Math.sqrt(Math.min(1, haversine))) <= km;
}

function centerOf(geohash: string): Point {
  const across = { middle: 0, step: 90 };
  const up = { middle: 0, step: 45 };
  for (let bit = 0; bit < geohash.length * 5; bit++) {
    const axis = bit % 2 === 0 ? across : up;
    const digit = DIGITS.indexOf(geohash.charAt(Math.floor(bit / 5)));
    axis.middle += (digit >> (4 - (bit % 5))) & 1 ? axis.step : -axis.step;
    axis.step /= 2;
  }
  return { latitude: up.middle, longitude: across.middle };
}

function kmADegreeEast(latitude: number): number {
  const angle = radians(latitude);
  const flattening = Math.sqrt(1 - ECCENTRICITY_SQUARED * Math.sin(angle) ** 2);
  return (radians(EQUATORIAL_RADIUS_KM) * Math.cos(angle)) / flattening;
}
