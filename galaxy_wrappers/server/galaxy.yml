# A Galaxy for one person on one machine. serve.py adds the folders and the secrets.
galaxy:
  single_user: me@example.org
  log_level: INFO
  sanitize_allowlist_file: trusted_html.txt
  tool_config_file: ["@HERE@/../tool_conf.xml", "@HERE@/collection_tools.xml"]
  builds_file_path: "@HERE@/builds.txt"
  tool_data_table_config_path: "@HERE@/../tool_data_table_conf.xml.sample"
  database_connection: "@SQLITE:universe@"
  amqp_internal_connection: "sqlalchemy+@SQLITE:control@"
  enable_celery_tasks: true
  celery_conf:
    # A queue of its own: in Galaxy's control queue, uploads can run out of connections.
    broker_url: "sqlalchemy+@SQLITE:tasks@"
    result_backend: "db+@SQLITE:results@"
    broker_transport_options: {max_overflow: -1}
  metadata_strategy: directory_celery
  job_config:
    runners:
      local:
        load: galaxy.jobs.runners.local:LocalJobRunner
        workers: 2
    execution:
      default: galaxy
      environments:
        galaxy: {runner: local}
        enhound: {runner: local, local_slots: 2}

  # Nothing below may reach outside this machine.
  dependency_resolvers: []
  container_resolvers: [{type: explicit}]
  tool_sheds_config_file: "@HERE@/no_tool_sheds.xml"
  trs_servers_config_file: "@HERE@/no_trs_servers.yml"
  conda_auto_init: false
  conda_auto_install: false
  involucro_auto_init: false
  enable_mulled_containers: false
  enable_tool_shed_check: false
  biotools_use_api: false
  enable_tool_recommendations: false
  tool_training_recommendations: false
  enable_help_forum_tool_panel_integration: false
  gtn_database_refresh_interval: 0
  iwc_manifest_refresh_interval: 0
