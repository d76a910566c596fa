<?php
// Debian's WordPress with settings of its own, as a router for `php -S` or to run code from the
// standard input. It makes no request, sends no mail and runs no cron job.
$folder = getenv('SITE_FOLDER');
define('ABSPATH', '/usr/share/wordpress/');
define('WP_CONTENT_DIR', "$folder/content");
define('WP_HOME', getenv('SITE_ADDRESS'));
define('WP_SITEURL', WP_HOME);
define('DB_HOST', "localhost:$folder/db.sock");
define('DB_NAME', 'site');
define('DB_USER', 'root');
define('DB_PASSWORD', '');
define('DB_CHARSET', 'utf8mb4');
define('WP_ENVIRONMENT_TYPE', 'local');  // which allows application passwords with no HTTPS
define('WP_HTTP_BLOCK_EXTERNAL', true);
define('DISABLE_WP_CRON', true);
define('AUTOMATIC_UPDATER_DISABLED', true);
$table_prefix = 'wp_';

function wp_mail() { return false; }

require ABSPATH . 'wp-includes/plugin.php';
add_filter('pre_http_request', fn() => new WP_Error('offline', 'No requests are made.'));
add_action('muplugins_loaded', function () use ($folder) {
    // Read anew for each request, so that a test can change it.
    eval(file_get_contents("$folder/plugin.txt"));
});

if (PHP_SAPI === 'cli') {
    $_SERVER['HTTP_HOST'] = substr(WP_HOME, strlen('http://'));
    if (in_array('install', $argv)) define('WP_INSTALLING', true);
    require ABSPATH . 'wp-settings.php';
    require ABSPATH . 'wp-admin/includes/upgrade.php';
    kses_remove_filters();
    echo json_encode(eval(stream_get_contents(STDIN)));
} else {
    $line = "{$_SERVER['REQUEST_METHOD']} " . urldecode($_SERVER['REQUEST_URI']) . "\n";
    file_put_contents("$folder/requests.log", $line, FILE_APPEND);
    $_SERVER['SCRIPT_NAME'] = $_SERVER['PHP_SELF'] = '/index.php';
    require ABSPATH . 'wp-settings.php';
    wp();
    redirect_canonical();
}
