// The one shader of the game. All lighting is done per vertex, so that a software renderer,
// which pays for every pixel, has nothing left to do.

struct Settings {
    clip_from_world: mat4x4<f32>,
    eye: vec4<f32>,
    haze: vec4<f32>,
    // The map's least x and z, then its greatest.
    map: vec4<f32>,
    to_sun: vec4<f32>,
    // The colour of the light. Alpha is how far the haze closes in from the edges of the view.
    light: vec4<f32>,
}

@group(0) @binding(0) var<uniform> settings: Settings;

const SUN = vec3(0.86, 0.72, 0.50);
const SKY = vec3(0.46, 0.53, 0.66);
const BOUNCE = vec3(0.34, 0.31, 0.30);
const SHADE = vec3(0.012, 0.035, 0.075);
const SHADE_STRENGTH = 0.5;
// Above roads and pads, and below rings and markers.
const SHADOW_HEIGHT = 0.035;

struct Vertex {
    @location(0) position: vec3<f32>,
    @location(1) normal: vec3<f32>,
    // On solid faces an alpha of 0 means that the face glows.
    @location(2) color: vec4<f32>,
}

// One copy of a mesh.
struct Instance {
    // The rows of its transform.
    @location(3) x: vec4<f32>,
    @location(4) y: vec4<f32>,
    @location(5) z: vec4<f32>,
    // Mixed into the colour by its alpha.
    @location(6) tint: vec4<f32>,
}

struct Fragment {
    @builtin(position) position: vec4<f32>,
    @location(0) color: vec4<f32>,
}

// Thickens with depth, and closes in beyond the map's edge so that the land never just stops.
fn haze_at(point: vec3<f32>) -> f32 {
    let depth = distance(point, settings.eye.xyz) / settings.eye.y;
    let outside = length(max(max(settings.map.xy - point.xz, point.xz - settings.map.zw), vec2(0.0)));
    let mist = smoothstep(6.0, 44.0, outside);
    return mix(0.3 * smoothstep(1.35, 2.5, depth), 1.0, mist * mist);
}

fn place(instance: Instance, local: vec4<f32>) -> vec3<f32> {
    return vec3(dot(instance.x, local), dot(instance.y, local), dot(instance.z, local));
}

@vertex
fn vertex(in: Vertex, instance: Instance) -> Fragment {
#ifdef IN_PLACE
    var point = in.position;
    let normal = in.normal;
#else
    var point = place(instance, vec4(in.position, 1.0));
    let normal = normalize(place(instance, vec4(in.normal, 0.0)));
#endif
    var out: Fragment;
#ifdef SHADOW
    let fall = point.xz - settings.to_sun.xz / settings.to_sun.y * max(point.y, 0.0);
    point = vec3(fall.x, SHADOW_HEIGHT, fall.y);
    out.color = vec4(SHADE, 0.0);
#else ifdef OVERLAY
    out.color = in.color;
#else
    let light = mix(BOUNCE, SKY, normal.y * 0.5 + 0.5) + SUN * max(dot(normal, settings.to_sun.xyz), 0.0);
    let lit = mix(in.color.rgb, instance.tint.rgb, instance.tint.a) * mix(vec3(1.0), light * settings.light.rgb, in.color.a);
    let seen = settings.clip_from_world * vec4(point, 1.0);
    let gloom = settings.light.a * smoothstep(0.35, 1.25, length(seen.xy / seen.w));
    let haze = max(haze_at(point), gloom);
    // Alpha tells the shadow pass how much it may darken this pixel.
    out.color = vec4(mix(lit, settings.haze.rgb, haze), SHADE_STRENGTH * (1.0 - haze) * (1.0 - haze));
#endif
    out.position = settings.clip_from_world * vec4(point, 1.0);
    return out;
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4<f32> {
    return in.color;
}
