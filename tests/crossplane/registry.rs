//! A real registry on loopback, and the images and packages that go into it.

use std::{
    ffi::OsStr,
    fs,
    path::{Path, PathBuf},
};

use anyhow::Result;
use serde_json::{Value as Json, json};
use tokio::{net::TcpStream, process::Command};
use trestle_tests::{
    Process,
    node::{self, DEPLOY, run},
    output,
};

/// Crossplane and containerd both speak plain HTTP to loopback. The node has ports of its own.
const HOST: &str = "127.0.0.1:5000";

pub struct Registry {
    pub peers: PathBuf,
    dir: PathBuf,
    _server: Process,
}

pub fn image(name: &str, tag: &str) -> String {
    format!("{HOST}/tests/{name}:{tag}")
}

impl Registry {
    pub async fn start(peers: PathBuf) -> Result<Registry> {
        let dir = node::folder("registry")?;
        let config = json!({"version": 0.1, "storage": {"filesystem": {"rootdirectory": dir}}, "http": {"addr": HOST}});
        fs::write(dir.join("config.yaml"), config.to_string())?;
        let program = Path::new(&std::env::var("RUNTIME")?).join("usr/bin/docker-registry");
        let server =
            Process::new(program, dir.join("log")).args(["serve", &format!("{}/config.yaml", dir.display())]);
        server.spawn()?;
        server.until("the registry listens", async || TcpStream::connect(HOST).await.is_ok()).await?;
        Ok(Registry { peers, dir, _server: server })
    }

    /// Makes the local image of a program in the peers' `bin`, with folders of their `src` at its top.
    pub async fn wrap(&self, program: &str, folders: &[&str], config: &[&str]) -> Result<String> {
        let container = run("buildah", &["from", "scratch"]).await?.trim().to_owned();
        let copy = async |from: String, to: &str| {
            run("buildah", &["copy", &container, &self.peers.join(from).display().to_string(), to]).await
        };
        copy(format!("bin/{program}"), "/program").await?;
        for folder in folders {
            copy(format!("src/{folder}"), folder.rsplit('/').next().unwrap_or(folder)).await?;
        }
        run("buildah", &[&["config", "--entrypoint", r#"["/program"]"#], config, &[&container]].concat())
            .await?;
        let name = format!("localhost/{program}:latest");
        run("buildah", &["commit", "--rm", &container, &name]).await?;
        Ok(name)
    }

    pub async fn push_image(&self, local: &str, to: &str) -> Result<()> {
        run("buildah", &["push", "--tls-verify=false", local, &format!("docker://{to}")]).await.map(drop)
    }

    /// Packs a local image with a `crossplane.yaml` and CRD files, as Crossplane's command line does.
    pub async fn push_package(
        &self,
        runtime: Option<&str>,
        meta: &Json,
        crds: &[PathBuf],
        to: &str,
    ) -> Result<()> {
        let work = tempfile::tempdir_in(&self.dir)?;
        let (root, xpkg) = (work.path().join("root"), work.path().join("xpkg"));
        fs::create_dir(&root)?;
        fs::write(root.join("crossplane.yaml"), serde_saphyr::to_string(meta)?)?;
        for crd in crds {
            fs::copy(crd, root.join(crd.file_name().unwrap_or_default()))?;
        }
        let mut build = self.cli(["xpkg", "build", "--package-root"]);
        build.arg(&root).arg("--examples-root").arg(root.join("examples")).arg("--package-file").arg(&xpkg);
        if let Some(runtime) = runtime {
            let archive = self.dir.join(runtime.replace(['/', ':'], "-"));
            if !archive.exists() {
                run(
                    "buildah",
                    &["push", runtime, &format!("docker-archive:{}:{runtime}", archive.display())],
                )
                .await?;
            }
            build.arg("--embed-runtime-image-tarball").arg(archive);
        }
        output(&mut build).await?;
        self.push_file(&xpkg, to).await
    }

    /// Runs what `make package` runs, on the node's image of Trestle.
    pub async fn push_trestle(
        &self,
        providers: &Path,
        resources: &str,
        profile: &str,
        to: &str,
    ) -> Result<()> {
        let xpkg = self.dir.join("trestle.xpkg");
        let mut make = Command::new(format!("{DEPLOY}/package/build.sh"));
        make.env("PROVIDERS", providers)
            .env("RESOURCES", resources)
            .env("PROFILE", profile)
            .env("XPKG", &xpkg);
        make.env("IMAGE", "localhost/trestle:test").env("CROSSPLANE", self.peers.join("bin/crossplane-cli"));
        assert_eq!(Path::new(output(&mut make).await?.trim()), xpkg);
        self.push_file(&xpkg, to).await
    }

    async fn push_file(&self, xpkg: &Path, to: &str) -> Result<()> {
        output(self.cli(["xpkg", "push", to, "--package-files"]).arg(xpkg)).await.map(drop)
    }

    fn cli(&self, args: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Command {
        let mut cli = Command::new(self.peers.join("bin/crossplane-cli"));
        cli.args(args);
        cli
    }
}
